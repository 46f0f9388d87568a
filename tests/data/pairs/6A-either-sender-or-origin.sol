// A grant's holder is recognised as sender or as origin; the fix replaces the origin branch with an approved operator.
pragma solidity ^0.8.18;

contract Grants {
    struct Grant { address holder; address operator; uint256 amount; }
    Grant[] public grants;
    error Denied();

    function fund(address holder) external payable {
        grants.push(Grant(holder, address(0), msg.value));
    }
    function approve(uint256 id, address operator) external {
        if (msg.sender != grants[id].holder) revert Denied();
        grants[id].operator = operator;
    }
    function cash(uint256 id, address payable to) external {
        Grant storage g = grants[id];
        if (!_controls(g)) revert Denied();
        uint256 amount = g.amount;
        g.amount = 0;
        to.transfer(amount);
    }
    function _controls(Grant storage g) private view returns (bool) {
        return msg.sender == g.holder || tx.origin == g.holder; //-
        return msg.sender == g.holder || msg.sender == g.operator; //+
    }
}
