// The base contract's share-crediting helper is public; the fix makes it internal.
pragma solidity ^0.8.6;

abstract contract Shares {
    mapping(address => uint256) public sharesOf;
    uint256 public totalShares;
    function creditShares(address to, uint256 amount) public { //-
    function creditShares(address to, uint256 amount) internal { //+
        sharesOf[to] += amount;
        totalShares += amount;
    }
    function debitShares(address from, uint256 amount) internal {
        sharesOf[from] -= amount;
        totalShares -= amount;
    }
}

contract EtherFund is Shares {
    function join() external payable {
        creditShares(msg.sender, msg.value);
    }
    function leave(uint256 amount) external {
        debitShares(msg.sender, amount);
        payable(msg.sender).transfer(amount);
    }
}
