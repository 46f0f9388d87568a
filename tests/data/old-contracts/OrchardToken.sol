pragma solidity ^0.4.11;

contract OrchardToken {
    string public symbol = "ORC";
    mapping (address => uint256) public balanceOf;
    mapping (address => mapping (address => uint256)) public allowance;
    event Approval(address indexed o, address indexed s, uint256 v);

    function OrchardToken(uint256 supply) {
        balanceOf[msg.sender] = supply;
    }

    function approve(address s, uint256 v) returns (bool) {
        allowance[msg.sender][s] = v; // defect: 2B
        Approval(msg.sender, s, v);
        return true;
    }

    function transferFrom(address f, address t, uint256 v) returns (bool) {
        if (allowance[f][msg.sender] < v) throw;
        allowance[f][msg.sender] -= v;
        move(f, t, v);
        return true;
    }

    function transfer(address t, uint256 v) { move(msg.sender, t, v); }

    function move(address f, address t, uint256 v) { // defect: 6B
        if (balanceOf[f] < v || balanceOf[t] + v < balanceOf[t]) throw;
        balanceOf[f] -= v;
        balanceOf[t] += v;
    }
}
