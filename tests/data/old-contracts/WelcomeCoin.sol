pragma solidity ^0.4.19;

contract Receiver { function tokenFallback(address from, uint v, bytes d) public; }

contract WelcomeCoin {
    string public name = "Welcome Coin";
    mapping (address => uint) public balanceOf;
    mapping (address => bool) public invited;
    address admin = msg.sender;

    function invite(address a) public {
        require(tx.origin == admin); // defect: 6A
        invited[a] = true;
    }

    function isContract(address a) internal view returns (bool) {
        uint n;
        assembly { n := extcodesize(a) }
        return n > 0;
    }

    function claimGift() public {
        require(invited[msg.sender]);
        balanceOf[msg.sender] += 500;
        if (isContract(msg.sender))
            Receiver(msg.sender).tokenFallback(this, 500, ""); // defect: 1A
        invited[msg.sender] = false;
    }

    function transfer(address to, uint v) public returns (bool) {
        require(balanceOf[msg.sender] >= v);
        balanceOf[msg.sender] -= v;
        balanceOf[to] += v;
        return true;
    }
}
