pragma solidity ^0.4.17;

contract StarterIco {
    address public founder;
    mapping (address => uint) public balanceOf;
    mapping (address => bool) public whitelist;
    uint public issued;

    function StarterIco() public { founder = msg.sender; }

    function admit(address a) public {
        require(msg.sender == founder);
        whitelist[a] = true;
    }

    function () public payable {
        require(whitelist[msg.sender]);
        _issue(msg.sender, msg.value * 400);
    }

    function _issue(address to, uint n) { // defect: 6B
        require(n < 1e26 && issued + n <= 1e26);
        balanceOf[to] += n;
        issued += n;
    }

    function drain() public { // defect: 6D 6B
        require(msg.sender != founder);
        msg.sender.transfer(this.balance);
    }
}
